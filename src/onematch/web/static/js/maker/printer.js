// What is known of this person's printer, so that it need not be told again for each deck.
import { recall, remember } from "../lib/memory.js";

// By Unicode's CLDR.
const LETTER_COUNTRIES = /-(BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE)$/;
// Browsers all over the world are set to American English, so the clock has a say too.
const A4_ZONES = /^(Africa|Asia(?!\/Manila)|Australia|Europe|Pacific\/Auckland)/;

function localPaper() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return LETTER_COUNTRIES.test(navigator.language) && !A4_ZONES.test(timeZone) ? "letter" : "a4";
}

/** The choices with which a new deck begins. */
export const ownPrinter = () => ({ paper: localPaper(), ...recall("printer", {}) });

/** A page for each card is what a shop wants, and says nothing of the printer at home.
 * @param {Partial<Printing>} choices */
export function learnPrinter({ paper, back_shift }) {
  const learnt = { ...(paper && paper !== "card" && { paper }), ...(back_shift && { back_shift }) };
  remember("printer", { ...recall("printer", {}), ...learnt });
}
