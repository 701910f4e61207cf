import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { IconButton } from "../parts/Icon";
import { PitchView } from "../pitch/PitchView";
import { StageView } from "../stage/StageView";
import { stageSet } from "../state/show";
import { switchTheme, theme } from "../state/theme";
import { Timeline } from "../time/Timeline";
import { Transport } from "../time/Transport";
import { Banners } from "./Banners";
import { KeySheet } from "./KeySheet";
import "./shell.css";
import { SidePanel } from "./SidePanel";

/** Its children go among the tools at the top. */
export function App({ children }: { children?: ComponentChildren }): JSX.Element {
    useSignalEffect(() => {
        document.title = [stageSet.value?.title, "Greenroom Studio"].filter(Boolean).join(" · ");
    });
    return (
        <div class="app">
            <header class="top-bar">
                <h1 class="clipped">
                    <img src="icon.svg" alt="Greenroom" />
                    {stageSet.value?.title}
                </h1>
                <Transport />
                <div class="top-tools">
                    {children}
                    <IconButton
                        icon={theme.value === "dark" ? "sun" : "moon"}
                        label={theme.value === "dark" ? "Light theme" : "Dark theme"}
                        onPress={switchTheme}
                    />
                    <KeySheet />
                </div>
            </header>
            <main class="stage-area">
                {stageSet.value && (stageSet.value.isPitch ? <PitchView /> : <StageView />)}
                <Banners />
            </main>
            <SidePanel />
            <footer class="timeline-area">
                <Timeline />
            </footer>
        </div>
    );
}
