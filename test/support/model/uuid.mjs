/** Not crypto.randomUUID, since loading that module would take a tenth of the mock's start. */
export const randomUuid = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(Math.random() * 16).toString(16));
