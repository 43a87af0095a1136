// In the app, the build gives this name to `transport.js`.
export * from "./transport.js";
