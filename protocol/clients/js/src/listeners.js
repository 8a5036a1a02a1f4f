// Callbacks by name.

/** @typedef {(...values: any[]) => void} Listener */

/** @type {(listener: Listener, ...values: unknown[]) => void} What it throws is uncaught, but stops nothing here. */
export function callSafely(listener, ...values) {
  try {
    listener(...values);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

export class Listeners {
  /** @type {Map<string, Listener[]>} A list is replaced, never changed, so a listener may add or remove others. */
  #byName = new Map();

  /**
   * @param {string} name
   * @param {Listener} listener
   * @returns {() => void} Removes it.
   */
  add(name, listener) {
    this.#byName.set(name, [...(this.#byName.get(name) ?? []), listener]);
    return () => {
      const others = this.#byName.get(name)?.filter((other) => other !== listener);
      if (others?.length) this.#byName.set(name, others);
      else this.#byName.delete(name);
    };
  }

  /** @param {string} name */
  has(name) {
    return this.#byName.has(name);
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  call(name, ...values) {
    const listeners = this.#byName.get(name);
    if (listeners) for (const listener of listeners) callSafely(listener, ...values);
  }
}
