// Values that outlast a reload. Where the browser blocks storage, they last as long as the page.

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage for the whole browser, or for this tab
 * @param {string} key
 * @param {T} value until one has been stored
 */
export function stored(storage, key, value) {
  try {
    value = JSON.parse(window[storage].getItem(key) ?? "") ?? value;
  } catch {
    // There is none, or storage is blocked.
  }
  return {
    get value() {
      return value;
    },
    set value(newer) {
      value = newer;
      try {
        window[storage].setItem(key, JSON.stringify(newer));
      } catch {
        // Storage is blocked.
      }
    },
  };
}
