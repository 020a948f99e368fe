/** The symptoms that an adapter has seen. Each is reported once, with the first subject that showed it. */
export class Notes {
  /** @type {Set<string>} */
  seen = new Set();
  /** @type {{kind: string, subject: string, figures: Record<string, unknown>}[]} */
  unreported = [];

  /** @param {string[]} symptoms those that are looked out for */
  constructor(symptoms) {
    this.symptoms = symptoms;
  }

  /** @type {import("./types.js").Note} */
  note = (kind, subject, figures = {}) => {
    if (this.seen.has(kind)) return;
    if (!this.symptoms.includes(kind))
      throw new Error(`the adapter notes "${kind}", which "observes" does not list`);
    this.seen.add(kind);
    this.unreported.push({ kind, subject: String(subject), figures });
  };

  take() {
    return this.unreported.splice(0);
  }
}
