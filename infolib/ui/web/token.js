// Holds the token of this tab's workspace. sessionStorage survives a reload, yet no other tab or later user reads it.
const KEY = "bits-and-odds";

export default function ({ data, setTriggerValue }) {
  const earlier = sessionStorage.getItem(KEY);
  if (earlier && earlier !== data.token && earlier !== data.refused) setTriggerValue("earlier", earlier);
  else sessionStorage.setItem(KEY, data.token);
}
