import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Entry } from "../parts/Entry";
import { Icon, IconButton } from "../parts/Icon";
import type { Name, Node } from "../protocol";
import { PlaceLink } from "../shell/PlaceLink";
import { askWhy, openScript } from "../state/attention";
import { call } from "../state/connection";
import { attempt } from "../state/notices";
import { cut, isOnStage, now } from "../state/show";
import { Countdown } from "./Lists";
import { Section, Term } from "./Section";
import { Arranger, type Branch, type Folds, type Line } from "./tree";
import { cues, figure } from "./wording";

const folds = signal<Folds>(new Map());

function fold({ key }: Line, isOpen: boolean): void {
    folds.value = new Map(folds.value).set(key, isOpen);
}

function isDroppable(node: Node | null): node is Node {
    return isOnStage.value && node?.kind === "goal" && node.depth === 0;
}

function drop(who: Name, goal: Node): void {
    void attempt("cue", { line: cues.drop(who, goal.text) });
}

function Remark({ line }: { line: Line }): JSX.Element | null {
    const { node, tip } = line;
    if (node?.suspendedBy) {
        const { text, channel } = node.suspendedBy;
        return (
            <span class="goal-remark goal-held clipped">
                {channel ? `${channel} taken by ` : "gave way to "}
                <Term text={text} />
            </span>
        );
    }
    if (node?.until !== undefined)
        return (
            <span class="goal-remark">
                <Countdown due={node.until} />
            </span>
        );
    if (node?.score) return <span class="goal-remark">{figure(node.score.value)}</span>;
    if (!tip) return node?.note ? <span class="goal-remark clipped">{node.note}</span> : null;
    return (
        <span class="goal-remark clipped">
            › <Term text={tip.text} />
        </span>
    );
}

interface RowProps {
    who: Name;
    line: Line;
    isCurrent: boolean;
    onPress: () => void;
    onFocus: () => void;
}

function Row({ who, line, isCurrent, onPress, onFocus }: RowProps): JSX.Element {
    const { node, isOpen } = line;
    const held = node?.suspendedBy ? ` by ${node.suspendedBy.text}` : "";
    const label = node ? `${node.text}, ${node.state}${held}` : line.text;
    return (
        <div
            class="goal"
            role="treeitem"
            aria-label={label}
            aria-level={line.level}
            aria-expanded={isOpen}
            aria-selected={isCurrent}
            tabIndex={isCurrent ? 0 : -1}
            title={
                node
                    ? [label, node.note, `priority ${node.priority}, importance ${node.importance}`]
                          .filter(Boolean)
                          .join("\n")
                    : ""
            }
            data-state={node?.state}
            data-kind={node?.kind ?? "fold"}
            style={{ "--level": Math.min(line.level - 1, 14) }}
            onClick={onPress}
            onFocus={onFocus}
        >
            <span
                class="goal-twist"
                onClick={(event) => {
                    if (isOpen === undefined) return;
                    event.stopPropagation();
                    fold(line, !isOpen);
                }}
            >
                {isOpen !== undefined && <Icon name="chevron" />}
            </span>
            {node && <span class="goal-state" data-state={node.state} />}
            <span class="goal-text clipped">
                <Term text={line.text} />
            </span>
            <Remark line={line} />
            {node?.depth === 0 && node.priority !== 0 && (
                <span class="goal-priority">{node.priority}</span>
            )}
            {node && (
                <span class="row-tools">
                    <PlaceLink place={node.place} />
                    {isDroppable(node) && (
                        <IconButton
                            icon="close"
                            label={`Drop ${node.text}`}
                            shortcut="Delete"
                            onPress={() => drop(who, node)}
                        />
                    )}
                </span>
            )}
        </div>
    );
}

function Tree({ who, roots }: { who: Name; roots: Branch[] }): JSX.Element {
    const arranger = useMemo(() => new Arranger(), [cut.value]);
    const clumps = useMemo(
        () => arranger.arrange(roots, folds.value, now.peek()),
        [roots, folds.value],
    );
    const lines = clumps.flatMap((clump) => clump.lines);
    const [wanted, setWanted] = useState("");
    // When a step ends under the cursor, the cursor falls back to the nearest goal above it.
    const at = Math.max(
        0,
        lines.findLastIndex(({ key }) => `${wanted}/`.startsWith(`${key}/`)),
    );

    const tree = useRef<HTMLDivElement>(null);
    const focusOn = (index: number): void =>
        tree.current?.querySelectorAll<HTMLElement>("[role=treeitem]")[index]?.focus();
    const hadFocus = tree.current?.contains(document.activeElement);
    useLayoutEffect(() => {
        if (hadFocus && document.activeElement === document.body) focusOn(at);
    });

    const above = (index: number): number =>
        lines.findLastIndex(
            ({ level }, each) => each < index && level < (lines[index]?.level ?? 0),
        );
    const aboutOf = (index: number): string | null =>
        index < 0 ? null : (lines[index]?.node?.about ?? aboutOf(above(index)));
    const press = (line: Line): void => {
        if (line.node) askWhy(who, aboutOf(lines.indexOf(line)));
        else fold(line, !line.isOpen);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        const line = lines[at];
        if (!line || event.target instanceof HTMLButtonElement) return;
        const { node, isOpen } = line;
        const actions: Record<string, () => unknown> = {
            ArrowDown: () => focusOn(at + 1),
            ArrowUp: () => focusOn(at - 1),
            ArrowRight: () => (isOpen === false ? fold(line, true) : isOpen && focusOn(at + 1)),
            ArrowLeft: () => (isOpen ? fold(line, false) : focusOn(above(at))),
            Home: () => focusOn(0),
            End: () => focusOn(lines.length - 1),
            Enter: () => (event.shiftKey && node?.place ? openScript(node.place) : press(line)),
            Delete: () => isDroppable(node) && drop(who, node),
        };
        const action = actions[event.key];
        if (!action) return;
        event.preventDefault();
        event.stopPropagation();
        action();
    };

    if (lines.length === 0) return <p class="mind-note">It has no goals or reactions left.</p>;
    return (
        <div ref={tree} role="tree" aria-label={`Goals of ${who}`} onKeyDown={onKeyDown}>
            {clumps.map((clump) => (
                <div
                    key={clump.key}
                    class="goal-clump"
                    role="none"
                    style={{ "--room": clump.room }}
                >
                    {clump.lines.map((line) => (
                        <Row
                            key={line.key}
                            who={who}
                            line={line}
                            isCurrent={line === lines[at]}
                            onPress={() => press(line)}
                            onFocus={() => setWanted(line.key)}
                        />
                    ))}
                </div>
            ))}
        </div>
    );
}

export function GoalTree(props: { who: Name; roots: Branch[]; goals: string[] }): JSX.Element {
    const { who } = props;
    const [isGiving, setGiving] = useState(false);
    const aside = (
        <>
            {["running", "waiting", "suspended"].map((state) => (
                <span key={state} class="goal-key">
                    <span class="goal-state" data-state={state} /> {state}
                </span>
            ))}
            {isOnStage.value && (
                <IconButton
                    icon="plus"
                    label="Give a goal"
                    isPressed={isGiving}
                    onPress={() => setGiving(!isGiving)}
                />
            )}
        </>
    );
    return (
        <Section title="Goals" aside={aside}>
            {isGiving && (
                <div class="mind-entry">
                    <Entry
                        label="Goal to give"
                        placeholder="goal(arguments) priority 50"
                        options={props.goals}
                        action="Give"
                        takesFocus
                        onEnter={(goal) => call("cue", { line: cues.give(who, goal) })}
                        onDone={() => setGiving(false)}
                    />
                </div>
            )}
            <Tree who={who} roots={props.roots} />
        </Section>
    );
}
