import { batch, signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Choice } from "../parts/Choice";
import type { Name, Search } from "../protocol";
import { select, selected, tab } from "../state/attention";
import { usePolled } from "../state/polling";
import "./story.css";
import { StoryRows } from "./StoryRows";
import { Troubles } from "./Troubles";

const TROUBLES_MS = 1000;

// These outlast the view, since each click on a row leaves it for the Why tab.
const words = signal("");
const detail = signal<Search["detail"]>("story");
const scope = signal<"everyone" | "selected">("everyone");
const wantsFocus = signal(false);

export function searchTheStory(): void {
    batch(() => {
        tab.value = "story";
        wantsFocus.value = true;
    });
}

function emptyText(sought: string, who: Name | null): string {
    const whose = who === null ? "" : ` for ${who}`;
    if (sought !== "") return `Nothing${whose} has “${sought}” in it.`;
    if (detail.value === "troubles") return `No errors, failures, dithering or sticking${whose}.`;
    return `Nothing has happened${whose} yet.`;
}

export function StoryView(): JSX.Element {
    const input = useRef<HTMLInputElement>(null);
    useSignalEffect(() => {
        if (!wantsFocus.value) return;
        wantsFocus.value = false;
        input.current?.focus();
        input.current?.select();
    });
    const troubled = usePolled("troubles", {}, TROUBLES_MS).reply?.characters ?? [];
    const who = scope.value === "selected" ? selected.value : null;
    const sought = words.value.trim();
    const filter = { detail: detail.value, words: sought || undefined, who: who ?? undefined };
    const troubles = troubled.length > 0 ? `Troubles · ${troubled.length}` : "Troubles";
    return (
        <div class="story">
            <div class="story-filters">
                <input
                    ref={input}
                    type="search"
                    aria-label="Search the story"
                    placeholder="Search the whole cast for a name, a goal or a word"
                    spellcheck={false}
                    value={words.value}
                    onInput={({ currentTarget }) => (words.value = currentTarget.value)}
                    onKeyDown={({ key, currentTarget }) => {
                        if (key === "Escape" && currentTarget.value === "") currentTarget.blur();
                    }}
                />
                <Choice
                    label="Detail"
                    among={{ story: "Story", actions: "Actions", troubles }}
                    value={detail.value}
                    onChoose={(chosen) => (detail.value = chosen)}
                />
                {selected.value !== null && (
                    <Choice
                        label="Whose"
                        among={{ everyone: "Everyone", selected: selected.value }}
                        value={scope.value}
                        onChoose={(chosen) => (scope.value = chosen)}
                    />
                )}
            </div>
            {detail.value === "troubles" && (
                <Troubles
                    troubled={troubled}
                    chosen={who}
                    onChoose={(chosen) => {
                        scope.value = chosen === who ? "everyone" : "selected";
                        select(chosen);
                    }}
                />
            )}
            <StoryRows filter={filter} emptyText={emptyText(sought, who)} />
        </div>
    );
}
