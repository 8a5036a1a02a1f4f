// Asks for the admin token, and has the server check it.
import { admin } from "../api.js";
import { div, el, form } from "../dom.js";
import { adminToken } from "../identity.js";
import { messageOf } from "../words.js";

/** @param {string} purpose What the token would show here. @param {() => void} onAccepted */
export function adminTokenForm(purpose, onAccepted) {
  const trouble = el("p", { class: "trouble", role: "alert" });
  const element = div(
    "unlock",
    el("p", {}, purpose),
    form(
      submit,
      el("input", {
        name: "token",
        type: "password",
        "aria-label": "Admin token",
        placeholder: "Admin token",
        required: true,
      }),
      el("button", { class: "primary" }, "Unlock"),
    ),
    trouble,
    el("p", { class: "note" }, el("code", {}, "gamekeeper token"), " prints it. This tab keeps it until it is closed."),
  );

  /** @param {Record<string, string>} fields */
  async function submit({ token }) {
    adminToken.set(token);
    try {
      await admin("GET", ["nodes"]);
      element.remove();
      onAccepted();
    } catch (error) {
      adminToken.set();
      trouble.textContent = messageOf(error);
    }
  }
  return element;
}
