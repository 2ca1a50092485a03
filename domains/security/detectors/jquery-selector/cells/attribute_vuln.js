$(".toggle").on("click", function () {
  $($(this).attr("data-target")).toggle(); // expect: jquery-selector
});
