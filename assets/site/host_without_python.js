// The host.js of a site that has the lessons only.

export const carrier = null;
export const programs = null;
export const startsSlowly = false;
export const room = false;
