import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ScriptView } from "../edit/ScriptView";
import { FormsView } from "../forms/FormsView";
import { MindView } from "../mind/MindView";
import { WhyView } from "../mind/WhyView";
import { tint } from "../parts/Who";
import { select, selected, tab, type Tab } from "../state/attention";
import { useShortcut } from "../state/shortcuts";
import { characters, members } from "../state/show";
import { speaker } from "../talk/speakers";
import { TalkView } from "../talk/TalkView";
import { StoryView } from "../time/StoryView";

const TABS: { name: Tab; label: string; key: string; View: () => JSX.Element }[] = [
    { name: "story", label: "Story", key: "t", View: StoryView },
    { name: "mind", label: "Mind", key: "m", View: MindView },
    { name: "why", label: "Why", key: "y", View: WhyView },
    { name: "forms", label: "Forms", key: "f", View: FormsView },
    { name: "script", label: "Script", key: "i", View: ScriptView },
    { name: "talk", label: "Talk", key: "k", View: TalkView },
];

const canTalk = computed(() => speaker.value !== null);
const tabs = computed(() => TABS.filter(({ name }) => name !== "talk" || canTalk.value));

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
            <option value="">Nobody</option>
            {[...names, ...others].map((name) => (
                <option key={name}>{name}</option>
            ))}
        </select>
    );
}

function Tabs(): JSX.Element {
    const shown = tabs.value;
    useShortcut(
        shown.map(({ key }) => key),
        shown.map(({ label }) => label).join(", "),
        (pressed) => (tab.value = shown.find(({ key }) => key === pressed)?.name ?? tab.value),
    );
    const onKeyDown = (event: KeyboardEvent): void => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!step) return;
        event.preventDefault();
        const at = shown.findIndex(({ name }) => name === tab.value);
        tab.value = shown.at((at + step) % shown.length)?.name ?? tab.value;
        document.getElementById(`tab-${tab.value}`)?.focus();
    };
    return (
        <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
            {shown.map(({ name, label, key }) => (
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
    // A production with a Player is there to be talked to, so that is what a newcomer sees first.
    useEffect(() => {
        if (canTalk.value && tab.peek() === "story") tab.value = "talk";
        else if (!canTalk.value && tab.peek() === "talk") tab.value = "story";
    }, [canTalk.value]);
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
