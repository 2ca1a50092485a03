$(".tag").each(function () {
  const label = $(this).text();
  $("#legend").append("<li>" + label + "</li>"); // expect: dom-xss
});
