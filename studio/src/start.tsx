import { type ComponentChildren, render } from "preact";
import "./shell/theme.css";
import { App } from "./shell/App";
import { handleShortcut } from "./state/shortcuts";
import { followTheShow } from "./state/show";

export function start(tools?: ComponentChildren): void {
    addEventListener("keydown", handleShortcut);
    render(<App>{tools}</App>, document.body);
    void followTheShow();
}
