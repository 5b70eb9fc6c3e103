/** What `ci publish` tells a site about those beside it. */
export interface Versions {
  /** The release that this site is of, under `releases/NAME/`. Absent on the current site. */
  release?: string;
  releases: string[];
  hasCurrent: boolean;
}
