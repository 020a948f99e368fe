/** @param {string} url */
export const readText = async (url) => (await fetch(url)).text();

/**
 * The address of a file that another refers to.
 * @param {string} reference a path, as the tool that wrote the referrer spells it
 * @param {string} referrer
 */
export function beside(reference, referrer) {
  const path = reference.split(/[\\/]/).map(encodeURIComponent).join("/");
  return new URL(path, new URL(referrer, location.href)).pathname;
}
