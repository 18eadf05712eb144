// What the browser remembers: settings, and drafts that have not been saved.

// A notebook's frame has no origin, and so no storage.
const store = origin === "null" ? {} : localStorage;

export function recall(key, usual = null) {
  return store[`ortona ${key}`] ? JSON.parse(store[`ortona ${key}`]) : usual;
}

export function remember(key, value) {
  store[`ortona ${key}`] = JSON.stringify(value);
}
