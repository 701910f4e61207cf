import type { JSX } from "preact";
import type { Part } from "../protocol";
import { stageSet } from "../state/show";
import { choicesFor, exampleOf, type Parameter } from "./casting";

const GROUPS: [string, (part: Part) => boolean][] = [
    ["Roles", (part) => part.isRole && !part.isExtended],
    ["Kinds, which have no mind", (part) => !part.isRole],
    ["Roles that others extend", (part) => part.isExtended],
];

interface ListProps {
    parts: Part[];
    chosen: Part;
    onChoose: (name: string) => void;
}

export function PartList({ parts, chosen, onChoose }: ListProps): JSX.Element {
    const sorted = [...parts].sort((one, other) => one.name.localeCompare(other.name));
    return (
        <label>
            <span>Role or kind</span>
            <select value={chosen.name} onChange={(event) => onChoose(event.currentTarget.value)}>
                {GROUPS.filter(([, has]) => parts.some(has)).map(([label, has]) => (
                    <optgroup key={label} label={label}>
                        {sorted.filter(has).map(({ name }) => (
                            <option key={name}>{name}</option>
                        ))}
                    </optgroup>
                ))}
            </select>
        </label>
    );
}

interface ArgumentProps {
    parameter: Parameter;
    value: string;
    onChange: (value: string) => void;
}

export function ArgumentField({ parameter, value, onChange }: ArgumentProps): JSX.Element {
    const choices = choicesFor(parameter, stageSet.value?.members ?? []);
    const { name, type, optional } = parameter;
    const common = {
        value,
        required: !optional,
        onInput: (event: { currentTarget: { value: string } }) =>
            onChange(event.currentTarget.value),
    };
    return (
        <label title={`${name}: ${type}`}>
            <code>{name}</code>
            {choices.length > 0 ? (
                <select {...common}>
                    <option value="">{optional ? "its default" : "choose…"}</option>
                    {choices.map((choice) => (
                        <option key={choice}>{choice}</option>
                    ))}
                </select>
            ) : (
                <input
                    {...common}
                    placeholder={optional ? "its default" : exampleOf(parameter)}
                    spellcheck={false}
                />
            )}
        </label>
    );
}
