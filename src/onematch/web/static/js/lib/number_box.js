// A number that takes effect when its box is left.
import { correctedBox, labelled } from "./controls.js";
import { toast } from "./messages.js";

/** The box goes on to show the number that is in force, which need not be the one that was typed.
 * @param {string} label @param {number | null} value
 * @param {(value: number | null) => unknown} change gets null for an empty box
 * @param {Record<string, any>} attributes */
export function numberBox(label, value, change, attributes) {
  const onchange = (/** @type {any} */ { target }) => {
    const { value: typed, validationMessage: fault } = target;
    target.value = value ?? "";
    if (fault) toast(`${label}: ${fault}`);
    else change(typed ? Number(typed) : null);
  };
  return labelled(
    label,
    correctedBox(`${value ?? ""}`, onchange, { type: "number", step: "any", ...attributes }),
  );
}
