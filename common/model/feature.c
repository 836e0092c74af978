#include "model/feature.h"

const struct feature_kind *const feature_kinds[TYPE_COUNT] = {
    [TYPE_NUMBER] = &number_feature,
    [TYPE_CATEGORY] = &category_feature,
};

void feature_free(struct feature *feature)
{
    scaler_free(&feature->scaler);
    vocabulary_free(&feature->vocabulary);
}
