// The scrubber as a live notebook's widget.

import { scrubber } from "../scrubber.js";

export default { render: scrubber };
