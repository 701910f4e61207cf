import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Offer, search } from "../model/offers";
import { Opener, type OpenerProps } from "./Dialog";

interface ListProps {
    /** Asked only once the list is opened. */
    offers: () => Offer[];
    onPick: (offer: Offer) => unknown;
    /** To go below the list. It is given what has been typed. */
    footer?: (typed: string) => ComponentChildren;
}

export function OfferList({ offers, onPick, footer }: ListProps): JSX.Element {
    const all = useMemo(offers, []);
    const [typed, setTyped] = useState("");
    const [active, setActive] = useState(0);
    const id = useId();
    const found = search(all, typed);
    useLayoutEffect(() => {
        document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
    }, [active]);

    const onKeyDown = (event: KeyboardEvent): void => {
        const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
        if (step === undefined || event.isComposing) return;
        event.preventDefault();
        const next = Math.max(0, Math.min(active + step, found.length - 1));
        if (step !== 0) setActive(next);
        else if (found[next]) onPick(found[next]);
    };
    return (
        <>
            <input
                type="text"
                role="combobox"
                aria-label="Search"
                aria-expanded
                aria-controls={id}
                aria-activedescendant={found[active] && `${id}-${active}`}
                placeholder="Search"
                autocomplete="off"
                value={typed}
                onInput={(event) => {
                    setTyped(event.currentTarget.value);
                    setActive(0);
                }}
                onKeyDown={onKeyDown}
            />
            <ul id={id} class="form-offers" role="listbox" aria-label="Choices" tabIndex={-1}>
                {found.map((offer, index) => (
                    <Fragment key={index}>
                        {offer.group !== found[index - 1]?.group && (
                            <li role="presentation">{offer.group}</li>
                        )}
                        <li
                            id={`${id}-${index}`}
                            role="option"
                            aria-selected={index === active}
                            onClick={() => onPick(offer)}
                        >
                            {offer.words} <span class="quiet">{offer.help}</span>
                        </li>
                    </Fragment>
                ))}
                {found.length === 0 && <li role="presentation">Nothing here has those words</li>}
            </ul>
            {footer?.(typed)}
        </>
    );
}

/** A button that opens a searchable list. */
export function Picker({ offers, onPick, ...opener }: OpenerProps & ListProps): JSX.Element {
    return (
        <Opener {...opener}>
            {(close) => <OfferList offers={offers} onPick={(offer) => (close(), onPick(offer))} />}
        </Opener>
    );
}
