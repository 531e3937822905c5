/** The heading row of a `.plain-table`. Without a `corner`, the rows' labels have no heading. */
export function TableHead({ corner, labels }: { corner?: string; labels: string[] }) {
  return (
    <thead>
      <tr>
        {corner === undefined ? <td /> : <th scope="col">{corner}</th>}
        {labels.map((label) => (
          <th key={label} scope="col">
            {label}
          </th>
        ))}
      </tr>
    </thead>
  );
}
