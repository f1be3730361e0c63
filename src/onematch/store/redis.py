"""The store on Valkey or Redis, for any number of servers. A bucket is a hash."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from onematch.errors import InputError
from onematch.store.base import VERSION, Store, StoreError, Write, newer_than_us

_BUCKET, _NODE, _SCHEMA = "onematch:bucket:", "onematch:node:", "onematch:version"
_LEASE = ""  # the field that holds the lease; it also keeps an empty bucket in being

# Scripts run whole, with nothing in between, which is what makes a lease a fence. The "#!lua"
# line has a full server refuse the script before it starts, never halfway through.
_WRITE = """#!lua
local key, lease, exists, replace, life, deletions, item, value = KEYS[1], unpack(ARGV, 1, 7)
local held = redis.call('HGET', key, '')
if lease ~= '' and held ~= lease then return 0 end
if exists ~= '' and (exists == '1') ~= (held ~= false) then return 0 end
if item ~= '' and (redis.call('HGET', key, item) or '') ~= value then return 0 end
if replace == '1' then
  for _, name in ipairs(redis.call('HKEYS', key)) do
    if name ~= '' then redis.call('HDEL', key, name) end
  end
end
redis.call('HSETNX', key, '', '')
for i = 8, 7 + deletions do redis.call('HDEL', key, ARGV[i]) end
for i = 8 + deletions, #ARGV, 2 do redis.call('HSET', key, ARGV[i], ARGV[i + 1]) end
if life ~= '' then redis.call('PEXPIRE', key, life) end
return 1
"""
_ACQUIRE = """
local held = redis.call('HGET', KEYS[1], '')
if not held then return false end
local node = string.match(held, '^[^/]*')
if node ~= string.match(ARGV[1], '^[^/]*') and redis.call('EXISTS', ARGV[2] .. node) == 1 then
  return held
end
redis.call('HSET', KEYS[1], '', ARGV[1])
return ARGV[1]
"""
_RELEASE = """
local held = redis.call('HGET', KEYS[1], '')
if held and (ARGV[1] == '' or held == ARGV[1]) then redis.call('HSET', KEYS[1], '', '') end
"""


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        self._listeners: list[threading.Thread] = []
        self._closed = threading.Event()
        self._outages = 0
        try:
            # No retries: a write that may have been applied must not be sent twice.
            self._redis: Any = redis.Redis.from_url(
                url, socket_timeout=2, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0)
            )
            # A URL's options win over arguments, and one copied from another program may ask this.
            self._redis.connection_pool.connection_kwargs["decode_responses"] = False
            with self._using() as client:
                version = client.get(_SCHEMA)
                if int(version or 0) < VERSION:  # older data is read as it is
                    client.set(_SCHEMA, VERSION)
        except (StoreError, TypeError, ValueError) as error:  # the last two are about the URL
            raise InputError(
                "cannot use the store: {why}. Start it, or check the address and the password in "
                "--store.",
                why=error,
            ) from error
        if int(version or 0) > VERSION:
            raise newer_than_us("the store")
        self._write = self._redis.register_script(_WRITE)

    @contextmanager
    def _using(self) -> Iterator[Any]:
        try:
            yield self._redis
        except redis.RedisError as error:
            if isinstance(error, redis.ConnectionError | redis.TimeoutError | redis.ReadOnlyError):
                # After a failover the address leads to a new machine, and connections to the old.
                self._redis.connection_pool.disconnect(inuse_connections=False)
                self._outages += 1
            raise StoreError(str(error).rstrip(".")) from error

    def read(self, bucket: str, names: Sequence[str] | None = None) -> dict[str, bytes]:
        with self._using() as client:
            if names is None:
                return {k.decode(): v for k, v in client.hgetall(_BUCKET + bucket).items() if k}
            values = client.hmget(_BUCKET + bucket, names) if names else []
        return {k: v for k, v in zip(names, values, strict=True) if k and v is not None}

    def names(self, bucket: str) -> list[str]:
        with self._using() as client:
            return [name.decode() for name in client.hkeys(_BUCKET + bucket) if name]

    def commit(self, writes: Sequence[Write]) -> list[bool]:
        with self._using() as client:
            pipeline = client.pipeline(transaction=False)
            for write in writes:
                deleted = [name for name, value in write.items.items() if value is None]
                arguments: list[Any] = [
                    write.lease or "",
                    "" if write.exists is None else int(write.exists),
                    int(write.replace),
                    "" if write.life is None else int(write.life * 1000),
                    len(deleted),
                    *(write.expects or ("", "")),
                    *deleted,
                    *(part for item in write.items.items() if item[1] is not None for part in item),
                ]
                self._write([_BUCKET + write.bucket], arguments, pipeline)
            return [bool(result) for result in pipeline.execute()]

    def drop(self, bucket: str) -> None:
        with self._using() as client:
            client.unlink(_BUCKET + bucket)

    def buckets(self, prefix: str = "") -> dict[str, float | None]:
        with self._using() as client:
            keys = list(client.scan_iter(f"{_BUCKET}{prefix}*", 1000))
            pipeline = client.pipeline(transaction=False)
            for key in keys:
                pipeline.pttl(key)
            lives = pipeline.execute()
        return {
            key.decode().removeprefix(_BUCKET): None if life == -1 else life / 1000
            for key, life in zip(keys, lives, strict=True)
            if life != -2
        }

    def count(self, prefix: str) -> int:
        with self._using() as client:
            return sum(1 for _ in client.scan_iter(f"{_BUCKET}{prefix}*", 1000))

    def acquire(self, bucket: str, lease: str) -> str | None:
        with self._using() as client:
            holder = client.eval(_ACQUIRE, 1, _BUCKET + bucket, lease, _NODE)
        return None if holder is None else str(holder.decode())

    def release(self, bucket: str, lease: str | None) -> None:
        with self._using() as client:
            client.eval(_RELEASE, 1, _BUCKET + bucket, lease or "")

    def heartbeat(self, node: str, life: float) -> bool:
        with self._using() as client:
            return bool(client.set(_NODE + node, 1, px=max(1, int(life * 1000)), get=True))

    def alive(self, node: str) -> bool:
        with self._using() as client:
            return bool(client.exists(_NODE + node))

    def publish(self, node: str, message: bytes) -> None:
        with self._using() as client:
            client.publish(_NODE + node, message)

    def subscribe(self, node: str, receive: Callable[[bytes], object]) -> None:
        with self._using() as client:
            try:
                client.script_load(_WRITE)  # or the server would look well, and save nothing
            except redis.ResponseError as error:
                raise InputError(
                    "the store refuses onematch's scripts. Use Valkey, or Redis 7 or later, as a "
                    "user who may run scripts."
                ) from error
            listener = client.pubsub()
            listener.subscribe(**{_NODE + node: lambda message: receive(message["data"])})
            listener.get_message(timeout=2)  # the confirmation: from now on nothing is missed
        thread = threading.Thread(target=self._listen, args=(listener, self._outages), daemon=True)
        thread.start()
        self._listeners.append(thread)

    def _listen(self, listener: Any, outages: int) -> None:
        """Once cut off, the client connects and subscribes again by itself."""
        with listener:
            while not self._closed.is_set():
                try:
                    if outages != self._outages:
                        outages = self._outages
                        listener.connection.disconnect()
                    listener.get_message(timeout=0.2)
                except Exception:  # a server that stopped listening would strand its players
                    self._closed.wait(0.2)

    def sweep(self) -> int:
        with self._using() as client:
            return int(client.info("memory")["used_memory"])

    def close(self) -> None:
        self._closed.set()
        for listener in self._listeners:
            listener.join(1)
        self._redis.close()
