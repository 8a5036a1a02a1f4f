// Tells of events: a line of text that fades, or a burst in the picture.
import { clockOf, nameOfEntity, textOf, titleOf } from "../words.js";

/** @import {Members} from "../scene.js" */

/** @typedef {{text?: string, loud?: boolean, burst?: string, label?: string}} News `burst` is a colour. */

const [good, bad] = ["#ffce4a", "#ff5a5f"];

/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : `${points}`);

/**
 * @param {Members} event @param {Members} state
 * @param {string} [own] The player's entity.
 * @returns {News}
 */
export function newsOf(event, state, own) {
  const { topic, entity, points } = event;
  const who = entity === undefined ? "" : nameOfEntity(state, entity);
  const mine = entity !== undefined && entity === own;
  const [family, verb] = topic.split(".");
  if (family === "mode")
    return entity === undefined && verb !== "ready" ? { text: `${titleOf(event.mode.id)} ${verb}` } : {};
  if (family === "player") return { text: `${event.name || "A player"} ${verb}` };
  if (family === "game") return { text: [titleOf(topic.slice("game.".length)), who].filter(Boolean).join(": ") };
  switch (topic) {
    case "hud.prompt":
      return { text: event.text, loud: true };
    case "pickup.taken":
      return { burst: good, label: points ? signed(points) : titleOf(event.kind) };
    case "npc.touched":
      return points ? { burst: points > 0 ? good : bad, label: signed(points) } : {};
    case "hunt.caught":
    case "sandbox.caught":
      return { text: `${mine ? "You were" : `${who} was`} caught`, loud: mine, burst: bad };
    case "race.lap":
      return mine ? { text: `Lap ${event.lap} in ${clockOf(event.time, 2)}`, loud: true } : {};
    case "race.finished":
      return { text: `${mine ? "You" : who} finished in place ${event.place}`, loud: mine };
    case "rail.collected":
      return { text: `${who} has ${textOf(event.tokens)}`, burst: good };
    case "race.barrier":
    case "rail.crashed":
      return { burst: bad };
    default:
      return {};
  }
}
