#include "fit/log.h"

#include "base/progress.h"

#include <stdio.h>

static void start_trace(struct writer *out, const struct layer *layer)
{
    char name[32];
    writer_word(out, "epoch\trow\tneuron\tnet\toutput\ttarget");
    for (size_t i = 0; i < layer_inputs(layer); i++) {
        snprintf(name, sizeof name, "w:%zu", i + 1);
        writer_word(out, name);
    }
    writer_word(out, "threshold");
    writer_end_header(out);
}

/* A weight is a float, whose last digits would be noise: 0.1 is not 0.100000001. */
static void write_float(struct writer *out, float value)
{
    writer_digits(out, value + 0.0,
                  (int)(out->config->digits_given ? out->config->digits : REPORT_DIGITS));
}

void train_log_step(struct train_log *log, size_t row, const struct layer *layer, size_t neuron,
                    float net, float target)
{
    struct writer *out = log->trace;
    writer_count(out, (double)log->epoch + 1);
    writer_count(out, (double)row + 1);
    writer_count(out, (double)neuron + 1);
    write_float(out, net);
    writer_number(out, layer->activation->value(net));
    writer_number(out, target);
    for (size_t i = 0; i < layer->fan_in; i++)
        write_float(out, *packed_at(&layer->weights, i, neuron));
    for (size_t i = 0; i < layer->embeddings[SPARSE].inputs; i++)
        write_float(out, layer_embedding_row(layer, SPARSE, i)[neuron]);
    write_float(out, 0 - *packed_at(&layer->weights, layer->fan_in, neuron));
    writer_end_row(out);
    writer_relieve(out);
}

void train_log_start(struct train_log *log, const struct layer *first)
{
    log->start = progress_seconds();
    if (log->trace)
        start_trace(log->trace, first);
    if (!log->epochs)
        return;
    writer_word(log->epochs, "epoch\tloss\tvalidation_loss\tvalidation_error\tseconds");
    writer_end_header(log->epochs);
    writer_flush(log->epochs);
}

void train_log_epoch(struct train_log *log, double loss, const struct examples *validation)
{
    struct writer *out = log->epochs;
    log->epoch++;
    if (!out)
        return;
    writer_count(out, (double)log->epoch);
    writer_number(out, loss);
    writer_number(out, validation ? examples_loss(validation, false) : NAN);
    writer_number(out, validation ? examples_error(validation) : NAN);
    writer_number(out, progress_seconds() - log->start);
    writer_end_row(out);
    writer_flush(out);
}

void train_log_advance(struct train_log *log, double share)
{
    log->done += share;
    progress_advance(share * log->work);
}

void train_log_finish(struct train_log *log)
{
    train_log_advance(log, 1 - log->done);
}
