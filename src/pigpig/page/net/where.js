/** Whether this is the app, which has Python on the device and no server. */
export const inApp = document.documentElement.dataset.host === "app";
