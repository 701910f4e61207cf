import { render } from "preact";
import "./shell/theme.css";
import { App } from "./shell/App";
import { handleShortcut } from "./state/shortcuts";
import { followTheShow } from "./state/show";

addEventListener("keydown", handleShortcut);
render(<App />, document.body);
void followTheShow();
