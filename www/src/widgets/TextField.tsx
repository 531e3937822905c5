import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { opening } from "../engine/state";
import { complain } from "../shell/notices";

/** For a field that appears for one entry, and goes once that is made. */
export interface Editor {
  /** What has been typed to open it. If that is nothing, the value is shown, to be typed over. */
  text: string;
  refusal?: string | undefined;
  close: () => void;
  /** Tab goes on to the next tile (1) or the one before (-1), as in a spreadsheet. */
  moveOn?: (by: number) => void;
  /** Brings the field back after a refusal. Says whether it could. */
  reopen: (text: string, refusal: string) => boolean;
}

interface Props {
  label: string;
  value: string;
  /** Resolves to the reason for a refusal. The typed text then stays, to be mended. */
  commit: (text: string) => Promise<string | undefined>;
  unit?: string | undefined;
  about?: string | undefined;
  placeholder?: string;
  /** No visible label. A click places the caret, where in other fields typing replaces the value. */
  bare?: boolean;
  editor?: Editor | undefined;
  /** The value runs on, as the tick does, and must hold still under the caret. */
  holdsStill?: boolean;
}

/** A field that commits on Enter or on leaving it, and goes back on Escape. */
export function TextField(props: Props) {
  const { label, value, commit, unit, about, placeholder, bare, editor, holdsStill } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState(editor?.text || undefined);
  const [refusal, setRefusal] = useState(editor?.refusal);
  const [held, setHeld] = useState<string>();
  const own = useRef({
    /** What is not yet committed, with the `commit` and the scene of the moment when typing began. */
    typed: editor?.text ? { text: editor.text, commit, opening: opening.peek() } : undefined,
    /** The next key replaces the text, even if the value arrives or changes first. */
    replaces: false,
    isGone: false,
  }).current;
  const text = draft ?? held ?? value;

  // Read before the text changes, which drops the selection.
  const field = input.current;
  if (field && document.activeElement === field && !own.typed && field.value !== "")
    own.replaces ||= field.selectionStart === 0 && field.selectionEnd === field.value.length;

  const selectAll = () => {
    if (own.replaces && document.activeElement === input.current) input.current?.select();
  };
  const showValue = () => {
    setDraft(undefined);
    setRefusal(undefined);
    setHeld(undefined);
  };
  const submit = async (isByEnter: boolean) => {
    const { typed } = own;
    own.typed = undefined;
    own.replaces = !bare;
    selectAll();
    const answer = typed?.commit(typed.text);
    // At once, so that the keys which follow go where the user means them to.
    editor?.close();
    const reason = await answer;
    if (typed && reason && (own.isGone || editor)) {
      if (!(isByEnter && editor?.reopen(typed.text, reason))) complain(`${label}: ${reason}`);
    } else if (reason) {
      setRefusal(reason);
    } else if (!own.typed && (typed || !refusal)) {
      showValue();
    }
  };

  useLayoutEffect(() => {
    if (editor) input.current?.focus({ preventScroll: true });
    // A field may be taken away in the middle of an entry, as by a tap on another tile.
    return () => {
      own.isGone = true;
      if (own.typed?.opening === opening.peek()) void submit(false);
      else if (own.typed)
        complain(`“${own.typed.text}” was not entered, since another scene opened`);
    };
  }, []);
  useLayoutEffect(selectAll, [text]);

  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === "Enter") {
      void submit(true);
    } else if (event.key === "Tab" && editor?.moveOn) {
      event.preventDefault();
      void submit(true);
      editor.moveOn(event.shiftKey ? -1 : 1);
    } else if (event.key === "Escape") {
      own.typed = undefined;
      own.replaces = !bare;
      showValue();
      editor?.close();
    } else if (/^(Arrow|Home|End)/.test(event.key)) {
      own.replaces = false;
    }
  };

  return (
    <div class={`field ${bare ? "bare" : ""}`} title={about || undefined}>
      <label for={id} class={bare ? "unseen" : ""}>
        {label}
      </label>
      <div class="input-box">
        <input
          id={id}
          ref={input}
          class="input"
          value={text}
          placeholder={placeholder}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterKeyHint="done"
          aria-invalid={refusal !== undefined}
          aria-describedby={refusal && `${id}-refusal`}
          onPointerDown={({ currentTarget }) => {
            // A second press places the caret.
            if (document.activeElement === currentTarget) own.replaces = false;
          }}
          onFocus={() => {
            if (holdsStill) setHeld(value);
            own.replaces = !bare && !own.typed && !refusal;
            selectAll();
          }}
          // Safari drops the selection when the press that gave the focus ends.
          onClick={selectAll}
          onInput={({ currentTarget }) => {
            own.typed = {
              commit,
              opening: opening.peek(),
              ...own.typed,
              text: currentTarget.value,
            };
            own.replaces = false;
            setDraft(currentTarget.value);
          }}
          onBlur={() => own.isGone || submit(false)}
          onKeyDown={onKeyDown}
        />
        {unit && !/[a-z]/i.test(text) && text.length + unit.length < 12 && (
          <span class="unit">{unit}</span>
        )}
      </div>
      {refusal && (
        <p id={`${id}-refusal`} class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}
