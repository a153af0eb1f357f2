// Tells the site this device's time zone, so that it shows times by the player's own clock.
const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const isSet = () => document.cookie.split("; ").includes(cookie);

if (!isSet()) {
  document.cookie = `${cookie}; path=/; max-age=${365 * 24 * 60 * 60}; samesite=lax`;
  if (isSet() && document.querySelector("time")) location.reload();
}
