exports.option = (index, titleEscaped) => '<option value="' + index + '" title="' + titleEscaped + '">';
