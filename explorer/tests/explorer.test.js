// The web page. All the tests share one server, and one run of each browser.

import "./teaching.js";
import "./state.js";
import "./access.js";
import "./finding.js";
import "./searching.js";
import "./turns.js";
import "./site.js";
import { runAll } from "./harness.js";

runAll();
