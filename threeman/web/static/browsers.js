// Tells a browser that it is too old. Every browser must be able to read this, so its syntax is that of 2009.

(function () {
  var needed = ["(container-type: size)", "(height: 1svh)", "selector(:has(a))"];
  var isNewEnough = window.CSS && CSS.supports && CSS.supports(needed.join(" and "));
  if (!isNewEnough) document.documentElement.className = "too-old";
})();
