// Namesakes are numbered, so that they stay two people.

/** @param {string[]} names those that are taken @param {string} name */
export function freeName(names, name) {
  const taken = (/** @type {string} */ tried) =>
    names.some((other) => other.toLowerCase() === tried.toLowerCase());
  let number = 1;
  while (taken(number > 1 ? `${name} ${number}` : name)) number++;
  return number > 1 ? `${name} ${number}` : name;
}
