/** Runs in the page under the development server, and names the modules that are still to come. */
const notice = document.body.appendChild(document.createElement("aside"));
notice.style.cssText = `
  position: fixed; inset: auto auto 0 0; z-index: 99; padding: 4px 12px; pointer-events: none;
  color: var(--on-accent); background: var(--accent)`;
notice.hidden = true;

import.meta.hot.on("unbuilt", (names) => {
  const text = `Still building: ${names.join(", ")}. Scenes and jobs that need them will wait.`;
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = names.length === 0;
});
