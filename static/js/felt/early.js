// A press that comes before the table's script has loaded waits for it. A plain form would send no
// seed, and leave no note for the shuffle's check. This is no module, so that it runs first.
{
  let early;
  const hold = (event) => {
    event.preventDefault();
    early ??= event;
  };
  document.addEventListener("submit", hold, true);
  // By now the modules have run, or failed, in which case the form is sent as it is.
  document.addEventListener("DOMContentLoaded", () => {
    document.removeEventListener("submit", hold, true);
    early?.target.requestSubmit(early.submitter);
  });
}
