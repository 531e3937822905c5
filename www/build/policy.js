/** The built page may load and run nothing but its own files. The development server needs more. */
import { createHash } from "node:crypto";

const policy = (inlineScript) => [
  "default-src 'none'",
  `script-src 'self' 'wasm-unsafe-eval' 'sha256-${createHash("sha256").update(inlineScript).digest("base64")}'`,
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self'",
  // A copied table has its borders in style attributes, and Chromium checks them on the way to the clipboard.
  "style-src-attr 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
];

export const securityPolicy = () => ({
  name: "security-policy",
  apply: "build",
  transformIndexHtml(html) {
    const [, inlineScript] = /<script>(.*?)<\/script>/s.exec(html);
    const content = policy(inlineScript).join("; ");
    return html.replace(
      "<title>",
      `<meta http-equiv="Content-Security-Policy" content="${content}" />\n    <title>`,
    );
  },
});
