// A button that asks for a file, and says why if the file will not do.
import { useErrand } from "../parts/hooks";
import { Refused } from "../parts/porch";

interface FileButtonProps {
  label: string;
  accept?: string;
  onFile(file: File): Promise<unknown>;
}

export function FileButton({ label, accept, onFile }: FileButtonProps) {
  const errand = useErrand();
  const take = (picker: HTMLInputElement) => {
    const file = picker.files?.[0];
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    picker.value = "";
    if (file) void errand.run(() => onFile(file));
  };
  return (
    <>
      <label class="button file-button">
        {errand.busy ? "Reading…" : label}
        <input type="file" class="unseen" accept={accept} onChange={(event) => take(event.currentTarget)} />
      </label>
      <Refused reason={errand.refusal} />
    </>
  );
}
