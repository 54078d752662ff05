// Every earlier study of this tab, for Undo and Redo.

/** @typedef {import('./study.js').Study} Study */

const MAX_STEPS = 500;

export class UndoHistory {
  /** @type {unknown} What the changes since the last step have in common. */
  #group = null;

  /**
   * @param {Study[]} studies The oldest first.
   * @param {number} at Which of them is the present.
   */
  constructor(studies, at) {
    this.studies = studies;
    this.at = at;
  }

  get present() {
    return this.studies[this.at];
  }

  /** @param {number} direction -1 to undo, 1 to redo. */
  canGo(direction) {
    return this.at + direction in this.studies;
  }

  /**
   * Another game, tree or side is a step that can be undone, and another view of them is not.
   * Returns the studies that can no longer be redone.
   * @param {Study} next
   * @param {unknown} group Changes in a row with the same group are one step.
   */
  record(next, group) {
    const { id, root, human } = this.present;
    const isEdit = next.id !== id || next.root !== root || next.human !== human;
    const isStep = isEdit && (group === null || group !== this.#group);
    if (isEdit) this.#group = group;
    if (!isStep) {
      this.studies[this.at] = next;
      return [];
    }
    const abandoned = this.studies.slice(this.at + 1);
    this.studies = [...this.studies.slice(0, this.at + 1), next].slice(-MAX_STEPS - 1);
    this.at = this.studies.length - 1;
    return abandoned;
  }

  /**
   * The engine is held, or it would at once make again the move that was undone.
   * @param {number} direction
   */
  go(direction) {
    if (!this.canGo(direction)) return;
    const { id, level } = this.present;
    this.at += direction;
    this.#group = null;
    const { present } = this;
    this.studies[this.at] = { ...present, held: true, ...(present.id === id && { level }) };
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    this.studies = this.studies.map((study) => (study.id === from ? { ...study, id: to } : study));
  }
}
