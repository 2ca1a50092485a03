// The data that html.go puts into the page.

interface Page {
  verdict: string;
  headline: string;
  subject: string;
  findings: Finding[];
  routes: Route[];
  change: boolean;
  gaps: { reason: string; blocks: boolean; detectors: string[]; files: string[] }[];
  leftOut: Record<string, string[]>;
  waivers: { file: string; line: number; detector: string; reason: string; until?: string; state: string }[];
  notices: string[];
  outline?: Outline;
}

interface Finding {
  id: string;
  detector: string;
  title: string;
  message: string;
  file: string;
  line: number;
  action: string;
  severity: string;
  confidence: string;
  owners: string[];
  old: boolean;
  steps: { place: string; note: string; code: { number: number; parts: [string, string, string] }[] }[];
  details: Item[];
}

interface Route {
  kind: string;
  method: string;
  path: string;
  file: string;
  line: number;
  guards: Guard[] | null;
  guardsBefore: Guard[] | null;
  open: boolean;
  writes: boolean;
  sinks: string[] | null;
  unknown?: string[];
  introduced: boolean;
}

interface Guard {
  name: string;
}

interface Outline {
  table: string[][];
  sections: { title: string; items: Item[] }[] | null;
}

interface Item {
  label: string;
  text: string;
  details?: Item[];
}

/** A way to filter and to group findings. */
interface Facet {
  label: string;
  of(finding: Finding): string[];
  /** The order of its values; without one, they go by their worst finding. */
  order?: string[];
}
