// Holds the token of this tab's workspace. sessionStorage survives a reload, yet no other tab or later user reads it.
const KEY = "bits-and-odds";

export default function ({ data, setTriggerValue }) {
  const earlier = sessionStorage.getItem(KEY);
  const isResuming = Boolean(earlier) && earlier !== data.token && earlier !== data.refused;
  // Until the earlier workspace is back the page shows an example's numbers, which nobody should take for their own.
  document.body.toggleAttribute("data-resuming", isResuming);
  if (isResuming) setTriggerValue("earlier", earlier);
  else sessionStorage.setItem(KEY, data.token);
}
