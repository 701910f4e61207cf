import type { JSX } from "preact";
import { ScriptView } from "../edit/ScriptView";
import { MindView } from "../mind/MindView";
import { WhyView } from "../mind/WhyView";
import { tab, type Tab } from "../state/attention";
import { StoryView } from "../time/StoryView";

const VIEWS: Record<Tab, () => JSX.Element> = {
    story: StoryView,
    mind: MindView,
    why: WhyView,
    script: ScriptView,
};

export function SidePanel(): JSX.Element {
    const View = VIEWS[tab.value];
    return (
        <aside class="side-panel" data-tab={tab.value}>
            <div role="tablist">
                {(Object.keys(VIEWS) as Tab[]).map((each) => (
                    <button
                        role="tab"
                        aria-selected={each === tab.value}
                        onClick={() => (tab.value = each)}
                    >
                        {each}
                    </button>
                ))}
            </div>
            <div role="tabpanel">
                <View />
            </div>
        </aside>
    );
}
