tip.innerHTML = button.dataset.title; // expect: dom-xss
tip.innerHTML = image.attr("src"); // expect: dom-xss
tip.innerHTML = search.val(); // expect: dom-xss
tip.innerHTML = option.label; // expect: dom-xss
tip.innerHTML = form.nameInput.value; // expect: dom-xss
tip.innerHTML = picker.files[0].name; // expect: dom-xss
$("input").on("keyup", function () {
  $(".empty").html("No match for " + this.value); // expect: dom-xss
});
$.makeArray(list.textContent).forEach((text) => (tip.innerHTML = text)); // expect: dom-xss
