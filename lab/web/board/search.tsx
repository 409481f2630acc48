export function Search({ value, onInput }: { value: string; onInput(text: string): void }) {
  return (
    <input
      type="search"
      aria-label="Filter by name or ID"
      placeholder="Name or ID"
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
