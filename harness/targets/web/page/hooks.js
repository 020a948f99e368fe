// The files of this folder are joined into one script, which runs before the page's own (see Bundle.cmake).
// They share one scope there, so their top-level names must differ.

/** @typedef {any} Scope A window or a worker's global object, whose built-ins are replaced. */
/** @typedef {(self: any, ...parameters: any[]) => void} Observer */

// What is allocated in a function whose name ends in "ForPage" is charged to the page, as it would be without the
// probe; see allocation_sampler.cpp.

/** @type {(Type: any, parameters: ArrayLike<unknown>, subclass: any) => any} */
export function constructForPage(Type, parameters, subclass) {
  return Reflect.construct(Type, parameters, subclass);
}

/** @type {(method: Function, self: unknown, parameters: ArrayLike<unknown>) => any} */
export function callForPage(method, self, parameters) {
  return Reflect.apply(method, self, parameters);
}

/**
 * Replaces a method, if this browser has it.
 * @param {any} owner
 * @param {string} name
 * @param {(real: Function) => (this: any, ...parameters: any[]) => any} makeReplacement
 */
export function replaceMethod(owner, name, makeReplacement) {
  if (typeof owner?.[name] === "function") owner[name] = makeReplacement(owner[name]);
}

/**
 * Calls `observer` after each call of a method. The parameters are spelled out so that no array is made.
 * @param {any} owner
 * @param {string} name
 * @param {Observer} observer
 */
export function afterCall(owner, name, observer) {
  replaceMethod(
    owner,
    name,
    (real) =>
      function (a, b, c, d, e, f, g, h, i, j) {
        const result = real.apply(this, arguments);
        observer(this, a, b, c, d, e, f, g, h, i, j);
        return result;
      },
  );
}

/**
 * Calls `observer` after each assignment to a property.
 * @param {any} owner
 * @param {string} name
 * @param {Observer} observer
 */
export function afterAssignment(owner, name, observer) {
  const realSet = owner && Object.getOwnPropertyDescriptor(owner, name)?.set;
  if (!realSet) return;
  Object.defineProperty(owner, name, {
    set(value) {
      realSet.call(this, value);
      observer(this, value);
    },
  });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, realGet: () => any) => any} getter
 */
export function replaceGetter(owner, name, getter) {
  const realGet = owner && Object.getOwnPropertyDescriptor(owner, name)?.get;
  if (!realGet) return;
  Object.defineProperty(owner, name, {
    get() {
      return getter(this, realGet);
    },
  });
}

/**
 * Calls `observer` with each new instance of a built-in class, before the page can listen to it.
 * @param {Scope} scope
 * @param {string} name
 * @param {Observer} observer
 */
export function afterConstruction(scope, name, observer) {
  if (!scope[name]) return;
  scope[name] = new Proxy(scope[name], {
    construct(real, parameters, subclass) {
      const instance = Reflect.construct(real, parameters, subclass);
      observer(instance, ...parameters);
      return instance;
    },
  });
}
