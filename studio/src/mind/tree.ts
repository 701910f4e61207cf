// The goal tree as rows. A mind changes many times a second, and this keeps them still enough to read.
import type { Node, Seconds } from "../protocol";

/** How long a goal keeps its place and its room after it has stopped needing them. */
const LINGER: Seconds = 4;

export interface Branch {
    /** By its place in the tree, and not its id, so that it outlasts a goal's starting again. */
    key: string;
    node: Node;
    children: Branch[];
}

export function grow(nodes: Node[]): Branch[] {
    const roots: Branch[] = [];
    const path: Branch[] = [];
    const counts = new Map<string, number>();
    for (const node of nodes) {
        while ((path.at(-1)?.node.depth ?? -1) >= node.depth) path.pop();
        const parent = path.at(-1);
        const stem = `${parent?.key ?? ""}/${node.about ?? node.kind}@${node.place?.line ?? ""}`;
        const count = counts.get(stem) ?? 0;
        counts.set(stem, count + 1);
        const branch = { key: `${stem}#${count}`, node, children: [] };
        (parent?.children ?? roots).push(branch);
        path.push(branch);
    }
    return roots;
}

export function flatten(branches: Branch[]): Branch[] {
    return branches.flatMap((branch) => [branch, ...flatten(branch.children)]);
}

function isIdleReaction({ node, children }: Branch): boolean {
    return node.kind === "reaction" && node.state === "idle" && children.length === 0;
}

function isLively(root: Branch): boolean {
    return flatten([root]).some(
        ({ node }) => node.state === "running" || node.state === "suspended" || node.score,
    );
}

/** A row of the tree. One without a node stands for several that are folded away. */
export interface Line {
    key: string;
    level: number;
    node: Node | null;
    text: string;
    /** Undefined if there is nothing beneath it. */
    isOpen?: boolean;
    /** For one that is closed, the step that it has come to. */
    tip?: Node;
}

/** A goal at the top with what is beneath it, and how many rows' room to keep for them. */
export interface Clump {
    key: string;
    lines: Line[];
    room: number;
}

/** What the user has opened or closed, by key. */
export type Folds = ReadonlyMap<string, boolean>;

function tipOf(branch: Branch): Node | undefined {
    const leaves = flatten(branch.children).filter(
        (each) => each.children.length === 0 && !isIdleReaction(each),
    );
    return (leaves.find(({ node }) => node.state === "running") ?? leaves[0])?.node;
}

function linesOf(branch: Branch, level: number, folds: Folds, isUsuallyOpen: boolean): Line[] {
    const { key, node, children } = branch;
    const line = { key, level, node, text: node.text };
    if (children.length === 0) return [line];
    if (!(folds.get(key) ?? (isUsuallyOpen && node.state !== "suspended")))
        return [{ ...line, isOpen: false, tip: tipOf(branch) }];
    const idle = children.filter(isIdleReaction);
    const busy = children.filter((child) => !idle.includes(child));
    return [
        { ...line, isOpen: true },
        ...busy.flatMap((child) => linesOf(child, level + 1, folds, true)),
        ...folded(`${key}/idle`, "idle reaction", idle, level + 1, folds),
    ];
}

function folded(key: string, noun: string, all: Branch[], level: number, folds: Folds): Line[] {
    if (all.length === 0) return [];
    const isOpen = folds.get(key) ?? false;
    const text = `${all.length} ${noun}${all.length === 1 ? "" : "s"}`;
    const inside = isOpen ? all.flatMap((each) => linesOf(each, level + 1, folds, false)) : [];
    return [{ key, level, node: null, text, isOpen }, ...inside];
}

/** Remembers, from one look at a mind to the next, which goals have been busy and how big. */
export class Arranger {
    private livelyAt = new Map<string, Seconds>();
    private rooms = new Map<string, { rows: number; at: Seconds }>();
    private folds: Folds | null = null;

    arrange(roots: Branch[], folds: Folds, time: Seconds): Clump[] {
        if (folds !== this.folds) this.rooms.clear();
        this.folds = folds;
        for (const root of roots) if (isLively(root)) this.livelyAt.set(root.key, time);
        const lately = (at: Seconds | undefined): boolean => at !== undefined && time - at < LINGER;

        const idle = roots.filter(isIdleReaction);
        const others = roots.filter((root) => !idle.includes(root));
        const lively = others.filter((root) => lately(this.livelyAt.get(root.key)));
        // In a mind that only waits, what it waits for is the news.
        const shown = lively.length > 0 ? lively : others;
        const quiet = others.filter((root) => !shown.includes(root));

        const clumps = [...shown]
            .sort((a, b) => b.node.priority - a.node.priority || a.key.localeCompare(b.key))
            .map((root) => {
                const lines = linesOf(root, 1, folds, true);
                let room = this.rooms.get(root.key);
                if (!room || lines.length >= room.rows || !lately(room.at))
                    room = { rows: lines.length, at: time };
                this.rooms.set(root.key, room);
                return { key: root.key, lines, room: room.rows };
            });
        const lines = [
            ...folded("waiting", "waiting goal", quiet, 1, folds),
            ...folded("idle", "idle reaction", idle, 1, folds),
        ];
        return lines.length > 0 ? [...clumps, { key: "", lines, room: lines.length }] : clumps;
    }
}

/** The competitors of one contest. */
export interface Layer {
    key: string;
    /** The goal or state that it chooses for. */
    title: string;
    /** How many contests it is inside. */
    level: number;
    entrants: Branch[];
}

export function layersOf(branches: Branch[], title = "", level = 0): Layer[] {
    return branches.flatMap(({ key, node, children }) => {
        const isGoal = node.kind === "goal" || (node.kind === "competitor" && node.about !== null);
        const name = isGoal || node.kind === "state" ? node.text : title;
        const entrants = children.filter((child) => child.node.score);
        if (entrants.length === 0) return layersOf(children, name, level);
        const layer = { key, title: name || node.text, level, entrants };
        return [layer, ...layersOf(children, name, level + 1)];
    });
}

/** The ends of a layer's bars, which share one scale so that they can be compared. */
export function scaleOf({ entrants }: Layer): [number, number] {
    const figures = entrants.flatMap(({ node: { score } }) =>
        score ? [score.value, ...(score.bounds ?? [])] : [],
    );
    return [Math.min(0, ...figures), Math.max(1, ...figures)];
}
