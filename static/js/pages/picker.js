import "./game.js";
import "./house-rules.js";
import "./share.js";
import "../zone.js";
