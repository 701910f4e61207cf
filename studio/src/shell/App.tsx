import type { JSX } from "preact";
import { StageView } from "../stage/StageView";
import { Timeline } from "../time/Timeline";
import { Transport } from "../time/Transport";
import "./shell.css";
import { SidePanel } from "./SidePanel";

export function App(): JSX.Element {
    return (
        <div class="app">
            <header class="top-bar">
                <Transport />
            </header>
            <main class="stage-area">
                <StageView />
            </main>
            <SidePanel />
            <footer class="timeline-area">
                <Timeline />
            </footer>
        </div>
    );
}
