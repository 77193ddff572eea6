// Python's containers, as the records hold them.
export const tuple = (...items) => ({ kind: "tuple", items });
export const set = (...items) => ({ kind: "set", items });
export const dict = (...entries) => ({ kind: "dict", entries });
