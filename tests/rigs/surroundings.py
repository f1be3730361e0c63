"""Keeping the settings of whoever runs the tests out of them."""

import os
from urllib.request import getproxies


def set_own_settings_aside(keep=()):
    """Or test servers would write to a real store, and be sought through a proxy."""
    for name in [name for name in os.environ if name.startswith("ONEMATCH_")]:
        if name.removeprefix("ONEMATCH_") not in keep:
            del os.environ[name]
    os.environ.pop("FORWARDED_ALLOW_IPS", None)
    proxies = getproxies()  # they stay for the model and for packages
    if proxies and (direct := proxies.get("no", "")) != "*":
        proxies["no"] = f"127.0.0.1,localhost,::1,{direct}".rstrip(",")
        os.environ.update({f"{scheme}_proxy": value for scheme, value in proxies.items()})
