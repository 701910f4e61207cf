import type { JSX } from "preact";
import { ScriptView } from "../edit/ScriptView";
import { MindView } from "../mind/MindView";
import { WhyView } from "../mind/WhyView";
import { tint } from "../parts/Who";
import { select, selected, tab, type Tab } from "../state/attention";
import { useShortcut } from "../state/shortcuts";
import { characters, members } from "../state/show";
import { StoryView } from "../time/StoryView";

const TABS: { name: Tab; label: string; key: string; View: () => JSX.Element }[] = [
    { name: "story", label: "Story", key: "t", View: StoryView },
    { name: "mind", label: "Mind", key: "m", View: MindView },
    { name: "why", label: "Why", key: "y", View: WhyView },
    { name: "script", label: "Script", key: "i", View: ScriptView },
];

function Chooser(): JSX.Element {
    const who = selected.value;
    const names = characters.value.map(({ name }) => name);
    useShortcut(["n"], "Next character; with Shift, the one before", (_, { shiftKey }) => {
        const at = names.indexOf(who ?? "");
        select(names.at(shiftKey ? Math.max(at, 0) - 1 : (at + 1) % names.length) ?? null);
    });
    const others = who === null || names.includes(who) ? [] : [who];
    return (
        <select
            class={who === null ? "chooser quiet" : "chooser who tinted"}
            style={tint(who ?? "")}
            aria-label="Character"
            title={members.value.get(who ?? "")?.kinds[0]}
            value={who ?? ""}
            onChange={(event) => select(event.currentTarget.value || null)}
        >
            <option value="">Nobody chosen</option>
            {[...names, ...others].map((name) => (
                <option key={name}>{name}</option>
            ))}
        </select>
    );
}

function Tabs(): JSX.Element {
    useShortcut(
        TABS.map(({ key }) => key),
        TABS.map(({ label }) => label).join(", "),
        (pressed) => (tab.value = TABS.find(({ key }) => key === pressed)?.name ?? tab.value),
    );
    const onKeyDown = (event: KeyboardEvent): void => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!step) return;
        event.preventDefault();
        const at = TABS.findIndex(({ name }) => name === tab.value);
        tab.value = TABS.at((at + step) % TABS.length)?.name ?? tab.value;
        document.getElementById(`tab-${tab.value}`)?.focus();
    };
    return (
        <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
            {TABS.map(({ name, label, key }) => (
                <button
                    key={name}
                    id={`tab-${name}`}
                    role="tab"
                    title={`${label} (${key.toUpperCase()})`}
                    aria-selected={name === tab.value}
                    tabIndex={name === tab.value ? 0 : -1}
                    onClick={() => (tab.value = name)}
                >
                    {label}
                </button>
            ))}
        </div>
    );
}

export function SidePanel(): JSX.Element {
    const View = TABS.find(({ name }) => name === tab.value)?.View ?? StoryView;
    return (
        <aside class="side-panel" data-tab={tab.value}>
            <div class="side-head">
                <Tabs />
                <Chooser />
            </div>
            <div role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
                <View />
            </div>
        </aside>
    );
}
