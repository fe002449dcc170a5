// What a live notebook and a light page both do with plain HTML.

import "./choices.js";
import "./copy.js";
import "./links.js";
import "./reading.js";
import "./touch.js";
