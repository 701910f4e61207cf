// A starting goal that has ended leaves a character idle, and no edit to its steps revives it.
import type { JSX } from "preact";
import { subject } from "../parts/subject";
import { status } from "../state/show";
import { change } from "./editing";
import { mind } from "./live";
import { fleetingGoal } from "./model/behaviours";
import { addAnnotation } from "./model/clauses";
import type { Piece } from "./model/pieces";
import { inWords } from "./model/words";

export function Ended({ plan }: { plan: Piece }): JSX.Element | null {
    const { role = "", tree = [] } = mind.value ?? {};
    const goal = fleetingGoal(plan, role);
    if (!goal || tree.some(({ about }) => about?.split("(")[0] === plan.name)) return null;
    // Before the first beat, nothing has begun.
    if (!status.value?.now) return null;
    const persist = (latest: Piece) => addAnnotation(latest, "persistent");
    return (
        <p class="form-warning" role="note">
            “{inWords(plan.name)}” has finished in {subject.value}, so changes here do nothing.{" "}
            <button type="button" onClick={() => void change(goal, persist)}>
                Start it again whenever it ends
            </button>
        </p>
    );
}
