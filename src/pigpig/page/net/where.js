// Which of three this page is: the server's, the app on a file host, or the app from a server.

const { host, rooms } = document.documentElement.dataset;

/** Whether this is the app, which has Python on the device. */
export const inApp = host === "app";

/** Whether there is a server, for games on several devices. */
export const hasRooms = !inApp || Boolean(rooms);

/** The version of an app that came from a server, which must still have the same. */
export const appVersion = rooms;

/** No screen's name is in capitals, and no room's code has a vowel. */
const ROOMS = /^#(host|join|together\/(devices|party)|[A-Z]{4}|[b-df-hj-np-tv-z]{4})(\/|$)/;

/** Whether the address is a shared room's, or a way into one. */
export const atRooms = () => ROOMS.test(location.hash);

/** @param {string} code */
export const isShared = (code) => code.length === 4;

/** The games and classes that the app knows to be its server's, by id. @type {Set<string>} */
export const served = new Set();
