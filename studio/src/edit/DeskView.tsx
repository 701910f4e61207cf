import { untracked, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Node, Place, Stop } from "../protocol";
import { selected, wantedPlace } from "../state/attention";
import { poll } from "../state/polling";
import { members } from "../state/show";
import { Conflict } from "./Conflict";
import { current, listing, save } from "./desk";
import { Editor } from "./Editor";
import { Enquiry } from "./Enquiry";
import { FileBar } from "./FileBar";
import { goToSaved, stop } from "./going";
import { ProblemList } from "./ProblemList";
import { checkSoon } from "./problems";
import { SaveStatus } from "./SaveStatus";
import { Whereabouts } from "./Whereabouts";

const MIND_MS = 250;

// Coming back to the tab is no reason to go to either again.
let placeGoneTo: Place | null = null;
let stopGoneTo: Stop | null = null;

function goWhereWanted(): void {
    const place = wantedPlace.value;
    const stopped = stop.value;
    if (listing.value === null) return;
    // Nobody is taken away from what they are typing.
    const isTyping = document.activeElement?.closest(".editor");
    untracked(() => {
        if (place && place !== placeGoneTo) void goToSaved(place, true);
        else if (stopped?.place && stopped !== stopGoneTo && !isTyping)
            void goToSaved(stopped.place, false);
    });
    [placeGoneTo, stopGoneTo] = [place, stopped];
}

function saveByKey(event: KeyboardEvent): void {
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
    // On a keyboard for another alphabet, it is the key where S would be.
    const isS = /^[a-z]$/i.test(event.key) ? /s/i.test(event.key) : event.code === "KeyS";
    if (!isCommand || !isS) return;
    event.preventDefault();
    if (current.value) void save(current.value);
}

function Blank(): JSX.Element {
    return (
        <p class="desk-empty editor quiet">
            {listing.value?.production === "" && (
                <>
                    To see the scripts here, start the Studio with <code>--scripts PATH</code>.
                </>
            )}
        </p>
    );
}

export function DeskView(): JSX.Element {
    const tree = useSignal<Node[]>([]);
    const character = useComputed(() =>
        members.value.get(selected.value ?? "")?.hasMind ? selected.value : null,
    ).value;
    useEffect(() => {
        tree.value = [];
        if (character === null) return undefined;
        const request = () => ({ who: character });
        return poll("mind", request, MIND_MS, ({ reply }) => (tree.value = reply?.tree ?? []));
    }, [character]);
    useEffect(() => {
        addEventListener("keydown", saveByKey);
        return () => removeEventListener("keydown", saveByKey);
    }, []);
    useSignalEffect(goWhereWanted);
    useSignalEffect(checkSoon);

    const sheet = current.value;
    return (
        <div class="desk">
            <FileBar />
            {sheet && <Conflict key={sheet.file} sheet={sheet} />}
            {sheet ? <Editor sheet={sheet} tree={tree} /> : <Blank />}
            <Enquiry />
            <ProblemList />
            <Whereabouts tree={tree} />
            <SaveStatus />
        </div>
    );
}
