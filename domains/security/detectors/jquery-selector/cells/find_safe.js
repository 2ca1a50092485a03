$(".toggle").on("click", function () {
  $(document).find($(this).attr("data-target")).toggle();
});
