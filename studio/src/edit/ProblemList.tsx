import type { JSX } from "preact";
import type { Problem } from "../protocol";
import { listing } from "./desk";
import { goTo } from "./going";
import { problems } from "./problems";

export function counted(count: number, noun: string): string {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function ProblemRow({ problem }: { problem: Problem }): JSX.Element {
    const { kind, file, line, message, help } = problem;
    const { files = [], standard = [] } = listing.value ?? {};
    const canOpen = standard.includes(file) || files.some((each) => each.file === file);
    return (
        <li>
            <button class={`plain ${kind}`} onClick={() => canOpen && void goTo(problem)}>
                <span class="problem-kind" role="img" aria-label={kind} />
                <span>
                    {message} {help && <span class="quiet">{help}</span>}
                </span>
                <code class="quiet">{line > 0 ? `${file}:${line}` : file}</code>
            </button>
        </li>
    );
}

export function ProblemList(): JSX.Element | null {
    const all = problems.value ?? [];
    if (all.length === 0) return null;
    const counts = ["error", "warning"].flatMap((kind) => {
        const count = all.filter((problem) => problem.kind === kind).length;
        return count > 0 ? [counted(count, kind)] : [];
    });
    return (
        <details class="problems" open>
            <summary>{counts.join(" and ")}</summary>
            <ul aria-label="Problems">
                {all.map((problem) => (
                    <ProblemRow problem={problem} />
                ))}
            </ul>
        </details>
    );
}
