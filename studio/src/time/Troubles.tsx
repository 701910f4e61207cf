import type { JSX } from "preact";
import { Who } from "../parts/Who";
import type { Name, Trouble } from "../protocol";
import { type Troubled, TROUBLES } from "./lanes";
import { Mark } from "./Mark";

const MOST_LISTED = 50;
const HEADINGS: Record<Trouble, string> = {
    error: "Errors",
    stuck: "Stuck",
    dithering: "Dithering",
    failure: "Failures",
};

interface TroublesProps {
    troubled: Troubled[];
    chosen: Name | null;
    onChoose: (who: Name) => void;
}

/** Who has had the most of each trouble. */
export function Troubles({ troubled, chosen, onChoose }: TroublesProps): JSX.Element | null {
    if (troubled.length === 0) return null;
    return (
        <div class="troubles">
            <table aria-label="Troubled characters">
                <thead>
                    <tr>
                        <th>
                            {troubled.length > MOST_LISTED && `${MOST_LISTED} of `}
                            {troubled.length} troubled
                        </th>
                        {TROUBLES.map((kind) => (
                            <th key={kind}>
                                <Mark kind={kind} /> {HEADINGS[kind]}
                            </th>
                        ))}
                    </tr>
                </thead>
                <tbody>
                    {troubled.slice(0, MOST_LISTED).map((each) => (
                        <tr
                            key={each.who}
                            aria-current={each.who === chosen}
                            onClick={() => onChoose(each.who)}
                        >
                            <th scope="row">
                                <button class="plain">
                                    <Who name={each.who} />
                                </button>
                            </th>
                            {TROUBLES.map((kind) => (
                                <td key={kind}>{each[kind] || <span class="quiet">·</span>}</td>
                            ))}
                        </tr>
                    ))}
                </tbody>
            </table>
        </div>
    );
}
